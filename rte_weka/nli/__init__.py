"""Pretrained entailment models."""
