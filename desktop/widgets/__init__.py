"""Building blocks that know nothing of chats."""
