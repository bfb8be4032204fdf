"""Close combat under STEN. Every move is a technique from the data, and this package is what they are made of."""
