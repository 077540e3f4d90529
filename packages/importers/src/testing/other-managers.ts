export const LMX_REPORT = `LM-X End-user Utility v5.1

++++++++++++++++++++++++++++++++++++++++
LM-X License Server on 6200@lic9:

Server version: v5.1 Uptime: 1 day(s) 2 hour(s) 0 min(s) 5 sec(s)
----------------------------------------
Feature: Mesher Version: 21.0 Vendor: ACME
Start date: 2026-02-17 Expire date: 2028-01-31
Key type: EXCLUSIVE License sharing: CUSTOM VIRTUAL

15 of 100 license(s) used:

15 license(s) used by ana@pc7 [10.0.0.7]
Login time: 2027-03-01 09:26   Checkout time: 2027-03-01 09:29
Shared on custom string: ana:pc7
----------------------------------------
Feature: Mesher Version: 22.0 Vendor: ACME
Start date: NONE Expire date: NONE

0 of 20 license(s) used
----------------------------------------
Feature: Viewer Version: 21.0 Vendor: ACME
Start date: NONE Expire date: 2028-01-31

0 of 2147483647 license(s) used
`;

const QAX = "Acme,1A2B,QAX,Token,STD,8,2028-01-01 00:59:00,YLC,0,2028-01-01 00:59:00,100,50,17";
const GRANTED = "2027-03-01 09:00:00,2027-03-01 10:00:00,2027-03-01 09:00:00,";

export const DSLS_REPORT = `License Administration Tool Version 6.425.0 Built on Mar 1, 2026, 9:00:00 AM.
admin >\tSoftware version: 6.425.0
\tReady: yes
admin >Editor,EditorId,Feature,Model,Commercial Type,Max Release Number,Max Release Date,Pricing Structure,Max Casual Duration,Expiration Date,Customer ID,Count,Inuse,Tokens,Casual Usage (mn),Host,User,Internal ID,Active Process,Client Code Version,Session ID,Granted Since,Last Used At,Granted At,Queue Position,
${QAX},12,,n07 (263.0)/10.0.0.7,ana,QAX,/opt/solver ( 3148),6.424,02DB,${GRANTED}
${QAX},5,,n08 (264.0)/10.0.0.8,bo,QAX,"/opt/a,b ( 77)",6.424,02DC,${GRANTED}
Acme,1A2B,QAX,Token,STD,8,2029-01-01 00:59:00,YLC,0,2029-01-01 00:59:00,100,10,0,
Acme,1A2B,QAE,Token,STD,8,2028-01-01 00:59:00,YLC,0,2028-01-01 00:59:00,100,2,0,
admin >
`;

export const LSDYNA_REPORT = `Using user specified server 31010@lic9

LICENSE INFORMATION

PROGRAM          EXPIRATION CPUS  USED   FREE    MAX | QUEUE
---------------- ----------      ----- ------ ------ | -----
MPPDYNA          12/30/2027          -     52    100 |     0
 ana        59005@n07.example.com  40
LS-DYNA          12/30/2027          -     52    100 |     0
 bo           411@pc2   8
                   LICENSE GROUP    48     52    100 |     0
`;

export const SUITE_FILE = `SERVER lic1 0a0b0c0d 27000
PACKAGE cad acme 1.0 COMPONENTS="cad26 cad27" OPTIONS=SUITE SIGN=0
INCREMENT cad acme 1.0 30-jun-2099 5 SIGN=0
`;

export const TOKEN_FILE = `HOST rlm1 0a0b0c0d 5053
LICENSE acme solver 2.0 permanent token
  token="<Units 1.0 10>" sig="0"
LICENSE acme units 1.0 30-jun-2099 20 sig="0"
`;
