"""Audio and video: a transcript with times, and key frames."""
