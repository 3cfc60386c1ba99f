// The tests share one process, and so one browser.

import "./editing";
import "./failures";
import "./gallery";
import "./layout";
import "./parity";
import "./protocol";
import "./running";
import "./sharing";
