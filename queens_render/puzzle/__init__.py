"""The board, the searches and their replay. Only this package knows who attacks whom."""
