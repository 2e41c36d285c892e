"""The learners of the RBF family."""
