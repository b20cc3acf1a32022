"""Seven-segment displays, which the print networks misread: they break up the digits and lose the point."""
