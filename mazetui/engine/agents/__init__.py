"""Learners and scripted opponents. Find them through `registry`, which imports them lazily."""
