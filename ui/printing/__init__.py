"""Character sheets and summaries on paper, and as PDF."""
