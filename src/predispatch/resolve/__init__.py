"""What a name stands for, found through scopes and imports. `resolver.resolver(ground)` is the way in."""
