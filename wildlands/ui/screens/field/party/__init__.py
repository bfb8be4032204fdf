"""Commanding the party as a body: choosing who acts, giving standing orders, and placing an ambush."""
