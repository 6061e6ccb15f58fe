"""Training that someone is watching: a worker thread, its pace and its history."""
