"""Words, sentences, stems, stop words, numbers and negation, by language."""
