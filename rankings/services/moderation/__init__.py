"""Reports, holds, flags and suspensions: what staff decide about reviews and their authors."""
