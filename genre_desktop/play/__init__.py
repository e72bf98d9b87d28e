"""Actions and calculations that cross the parts of a campaign."""
