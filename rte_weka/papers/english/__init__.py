"""Sharma, Sharma and Biswas: their figures, our tables, and the audit."""
