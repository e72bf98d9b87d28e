"""GENRE, by Kenneth Lundgren: roll a d20 at or under a value."""
