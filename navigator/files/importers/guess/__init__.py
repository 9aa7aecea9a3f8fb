"""What each table lists and what each of its columns is for."""
