"""The clock in the top bar, its digest, and the editors of dates and calendars."""
