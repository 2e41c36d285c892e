"""What a teacher prepares: tours, the questions of a quiz, and exercises."""
