#!/usr/bin/env python3
from szpaczki_site.cli import manage

if __name__ == "__main__":
    manage()
