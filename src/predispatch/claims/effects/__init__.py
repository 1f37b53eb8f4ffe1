"""What a packet counts on a function not to write."""
