"""DNR (De nye regler), after The Shadow of Yesterday by Clinton R. Nixon."""
