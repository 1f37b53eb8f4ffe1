"""Finding what a packet says about data files, their folders and SQL tables."""
