"""One sheet for each game system, and the parts that they share."""
