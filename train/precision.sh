#!/usr/bin/env bash
# Prints the setting `precision` for this machine. A CPU that computes in bf16 trains about a third faster in it.
if grep -qsE 'avx512_bf16|amx_bf16' /proc/cpuinfo; then echo bf16; else echo auto; fi
