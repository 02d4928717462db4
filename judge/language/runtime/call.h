/* What the driver of a call in C or C++ uses to write down the value. The driver holds this text,
 * so it includes nothing, and must compile in every standard. */

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the number of the call that is to be made. */
long judge_call_begin(void);

/* Completes the report, if anything was put into it. */
void judge_call_end(void);

void judge_put_text(const char *text);

/* TEXT ends at a NUL if LENGTH is negative. It may be null. */
void judge_put_string(const char *text, long length);

/* KIND is b for a bool, c for a character, i for a signed number, u for an unsigned one, f for a
 * real one, s for a string and p for another pointer. */
void judge_put_scalar(int kind, const volatile void *value, unsigned long size);

/* The same for COUNT values of SIZE bytes each. */
void judge_put_array(int kind, const volatile void *items, unsigned long size, long count);

#ifdef __cplusplus
}
#endif
