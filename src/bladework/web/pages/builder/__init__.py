"""The encounter builder: its page, its drafts, and the forms that other pages borrow."""
