"""Answers as people read them: an estimate with its margin, and the balance report as words, HTML and CSV."""
