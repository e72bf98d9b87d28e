"""What people ask of odds: chances in words, comparisons, sweeps and tables."""
