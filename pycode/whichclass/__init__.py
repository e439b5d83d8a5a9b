"""k-nearest neighbours and Naive Bayes, written to be read."""
