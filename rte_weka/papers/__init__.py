"""Only what is peculiar to each paper."""
