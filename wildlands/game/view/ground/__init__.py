"""What the party can see of the ground: fire and clouds, light, things that break, and cameras."""
