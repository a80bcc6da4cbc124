"""Das and Pal: mining, spans, and their figures."""
