"""The pipeline from a packet to its verdict, the pin, and the gate."""
