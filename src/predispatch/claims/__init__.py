"""Finding claims, their intent, and the changes that a packet promises."""
