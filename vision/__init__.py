"""From frames to sightings to plays. Internal: nothing here is a public interface."""
