"""Backing up, restoring, and importing other programs' chats.

What comes in is first checked and staged in a scratch folder, and only then merged, so a refusal changes nothing.
"""
