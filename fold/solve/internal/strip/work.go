package strip

// walkWork is what each walk that is made is charged, in the units of budget.Work.
const walkWork = 700
