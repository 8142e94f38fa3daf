"""What is saved from day to day: the workspace and experiment files, with their codecs and migrations."""
