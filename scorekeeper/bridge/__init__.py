"""Bridge: its contracts and scores, the Laws on revokes, and records in PBN and LIN."""
