"""Trials, scores, intervals and paired tests."""
