"""Pairs, label schemes, readers, datasets and ARFF."""
