"""The learners of the RCE family."""
