// Under -fnon-call-exceptions, calls of this enclose the code that has cleanups. They only give the
// unwinder a place to land: cc1/lower/tree/landing.c explains.
void __mini_landing(void) {
}
