"""A review as people make it: its photographs, what they have said of them, and the deal that comes of both."""

from companion.reviewing.photo_review import PhotoReview, PlayedDeal

__all__ = ["PhotoReview", "PlayedDeal"]
