"""Weka, scikit-learn and NLTK behind one protocol."""
