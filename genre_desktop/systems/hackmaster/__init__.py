"""HackMaster: two fan races, and melee by the second."""
