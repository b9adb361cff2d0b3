"""`judge verify`: is a problem sound, and how strong are its cases?"""
