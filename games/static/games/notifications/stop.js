/** The click in the mail is the only one. The GET itself changes nothing, as scanners follow links. */

document.getElementById("stop")?.submit();
