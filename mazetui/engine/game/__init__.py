"""The games that people play, without their screens."""
