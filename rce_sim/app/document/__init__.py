"""What is being edited: samples and settings, their history, their files and drafts."""
