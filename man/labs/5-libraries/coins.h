#pragma once

int to_cents(int dollars);
int to_dollars(int cents);
