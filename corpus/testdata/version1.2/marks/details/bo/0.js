page.details["bo/0"] = [{"reason":"exit status 3","cpu":0.001858,"peak":13348864},{"reason":"exit status 3","cpu":0.001837,"peak":13926400}];
