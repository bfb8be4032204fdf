"""One module for each command of `wildlands`. `cli.parser` holds their flags."""
