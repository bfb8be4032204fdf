"""The screens for what is made of effects: abilities, doses, and the page that says what someone has."""
