"""The dice panel: a roll's odds as it is typed, the roll itself, and real dice."""
