# Made by bitjack for a micro:bit V2 (5a7420dc).
# This is blackjack, shrunk to fit. To change it, edit bitjack's firmware folder.
print('my own blackjack')
exec(r"""from random import randrange as aO;ah=0;g='hit','stand','double','split','surrender','insure','decline','hint','back';h=10,20,50,100,200
def ai():
	global B,N,W,X,ah
	if B==n:
		if not N:raise IndexError('no cards')
		i=n-N
		for j in range(i):ar(j,N+j)
		B=N=W=0;X+=1;B=W=i
	if B==W:
		for i in range(B,len(J)):
			if ah<4 and J[i]==b'\t\x153!'[ah]:ah+=1;j=i;break
		else:j=aO(B,len(J))
		ar(B,j);W+=1
	i=J[B];B+=1;return i
def ar(i,j):J[i],J[j]=J[j],J[i]
def at():
	global y,w,O,F,aj,ak
	for i in range(5):E[i]=Y[i]=C[i]=0;Z[i]=2
	y=w=1;O=F=aj=0;ak=255
def au(i,j):global O;k=min(j%13+1,10);E[i]+=k;Y[i]|=k==1;C[i]+=1;al[O]=j;r[O]=i;O+=1
def P(i):au(i,ai())
def K(i):j=E[i];return j+10 if Y[i]and j<12 else j
def s(i):j=K(i);return 22 if C[i]==2 and j==21 and(i==0 or y==1)else-1 if j>21 else-2 if Z[i]==1 else j
def aa(i):j=s(i);return j if j>=0 else 0 if i else 1
def av():
	global x;x=3;i=E[0]
	if i+min(ak%13+1,10)!=11 or i not in(1,10):x=2;aw()
def ab(i):return x==1 and i<=6 if i>=5 else x==2 and(i==1 or(not ac()if i==0 else C[w]<=2 and(y==1 if i==4 else not F+L>z and(not ac()if i==2 else i==3 and E[w]==2*a and y<4 and not ac()))))
def ac():return y>1 and a==1
def aw():
	global w,x
	while w<=y:
		if C[w]==1:P(w)
		if 0<=s(w)<21 and not ac():return
		w+=1
	x=3
def ax():
	i=K(0)
	for j in range(1,y+1):
		if i<17 and 0<aa(j)<22:return True
	return C[0]<2
def ay(i):
	j=aa(i);k=j-aa(0);i=L//2*Z[i]
	if j==22:i=L//10*15
	return i if k>0 else-i if k else 0
am=0;b=0
def az():
	global am,b
	if am!=X:am=X;print('shuffle count=%d'%am)
	while b<O:i=al[b];print('card to=%d card=%c%c'%(r[b],b'A23456789TJQK'[i%13],b'HSDC'[i//13]));b+=1
M=0;from microbit import reset as aP,sleep as G;from struct import pack_into as aA
def aB(i,j):return bytes(i[6*(k-40)+l]-48 for k in j for l in range(5))
aQ=aB(b'00000 00004 00009 00044 00090 00099 00900 00909 00990 00994 00999 09000 09090 09505 09900 09904 09990 09994 09999 22222 30093 30903 30993 39003 39093 39903 39993 40904 59999 90000 90009 90090 90099 90505 90900 90909 90990 90999 92222 99000 99004 99099 99222 99505 99555 99900 99909 99922 99990 99992 99995 99999',b'(((((.6..88,8388,0,8448,,838,8838488,,,,84848848,8MKKKMGLGGMMFMJMMFHFMKKMFFMJMFMMJMKMMFFFFMKMKMMKMFMT5SITV/VFVF4.4FO((((U((((X(((([(((([E((([O((([U((([X((([[((([[E(([[O(([[U(([[X(([[[(([[[E([[[O([[[U([[[X([[[[([[[[E[[[[[UGFGUFF4..X[XEE8[.JUC8[8C8F0(..3[3.=A==BB<B?BB<><B@@B<<((((N(((3R((.6W(,08Y*-2:[44(8F([([(44(F8UMKV2.[99)[[8.8368630/.UU...(.[F[[4++)PP++)77++)11J4/4J(8K8(UJJV-.3Z3..,D,.(4Q4(QQQQ(((((;');del aB
class aC:
	def __init__(i,j):i.data=j;i.i=0
	def read(i,j):i.i+=j;return i.data[i.i-j:i.i]
	def readinto(i,j):aA('%ds'%len(j),j,0,i.read(len(j)))
from microbit import Image as aR,display as an
def Q(i,j=1):
	k=bytearray(25);l=aC(aQ)
	for m in range(i+1):l.readinto(k)
	an.show(aR(5,5,k)*j)
def aD(i):an.scroll(i,delay=84,wait=False);return len(i)*420+400
from microbit import i2c as R;v=0;S=bytearray(135);R.init(freq=400000)
""")
exec(r"""def aE(i):aA('BB133s',S,0,128,176+i,b'\x80\x00\x80\x10@')
import gc as aS;A=[1,0,500]
def aF(i):
	j=0
	for k in i:j=(j*251+k)%65521
	return j
from microbit import button_a as aT,button_b as aU,running_time as aG;from utime import ticks_diff as aV
def H(i):
	j=aG();k=0
	while 1:
		l=aT.is_pressed()+2*aU.is_pressed();k|=l
		if not l and(k or aV(aG(),j)>=i):return k
		G(10)
T=0
def aH(i,j):
	global T;T|=(1|1<<j&15)<<4*i
	if A[1]-0>=5:T|=1542
def c(i,j):
	Q(i);i=H(400)
	if i or v:return i
	for i in j:j=j.replace(i+i,i+' '+i)
	i=min(280,1450//len(j));an.show(j,delay=i,wait=False);return H(i*len(j))
def aI(i):return'A:BET B:DEAL'if x==0 else'A:YES B:NO'if x==1 else'A:NEXT B:OK AB:BACK'if i else'A:HIT B:STAND AB:MORE'
def ao():return('WIN +%d'if D>0 else'LOSE %d')%D if D else'PUSH'
aW=aC(b'\x00\x00\x00\x00\x00\x00\x00_\x00\x00\x00\x03\x00\x03\x00\x14>\x14>\x14$*\x7f*\x12#\x13\x08db\x15\n\x15\n\x15\x00\x00\x03\x00\x00\x00\x00>A\x00\x00A>\x00\x00\x12\x0e\x07\x0e\x12\x08\x08>\x08\x08\x00@ \x00\x00\x00\x08\x08\x08\x00\x00\x00@\x00\x00@0\x08\x06\x01>AIA>\x00B\x7f@\x00bQIIFAIII6\x0f\x08\x08\x7f\x08GEEE9>EEE8\x01\x01q\r\x036III6\x0eQQQ>\x00\x00$\x00\x00\x07\x0f\x1e\x0f\x07\x0c\x0e\x1f\x0e\x0c\x04\n\x11\n\x04\x0c\x0f\x1b\x0f\x0c\x02\x01Y\t\x06\x7f\x00\x7fA\x7f~\t\t\t~\x7fIII6>AAAA\x7fAAA>\x7fIIIA\x7f\t\t\t\x01>AAIy\x7f\x08\x08\x08\x7f\x00A\x7fA\x00 @AA?\x7f\x08\x08\x14c\x7f@@@@\x7f\x02\x04\x02\x7f\x7f\x02\x04\x08\x7f>AAA>\x7f\t\t\t\x06>AQ!^\x7f\t\t\x19fFIII1\x01\x01\x7f\x01\x01?@@@?\x0f0@0\x0f\x7f \x10 \x7fc\x14\x08\x14c\x07\x08x\x08\x07aQIEC6IU"P*\x1c>\x1c*\x00@4\x00\x00\x08\x14"A\x00\x14\x14\x14\x14\x14\x00A"\x14\x08>A]U\x1e\x00\x7fAA\x00\x00AA\x7f\x00\x04\x02\x01\x02\x04@@@@@\x7fAAA\x7f').read(295);ad=[0]*8
def d(i=6):
	global v
	if v:i*=2
	for j in range(i):
		v=60+j%2
		try:R.write(v,b'\x00.\xd6\x00#\x00\xd5\x80\xa8?\xd3\x00@ \x02\xa1\xc8\xda\x12\x81\xcf\xd9\xf1\xdb0\xa4\xa6\x8d\x14');R.init(freq=400000);break
		except OSError:v=0
	for i in range(8):ad[i]=0
def aJ(i):return hash(int.from_bytes(i+b'!','little')%999999937)
def aK(i,j,k):
	j=j*5-160
	for l in aW[j:j+5]:i+=1;S[i]^=l<<k
def aL(i,j):
	global v
	try:
		R.write(v,S);ad[i]=j
		if i==7:R.write(v,b'\x00\xaf')
	except OSError:v=0
def ae(i,j,k=''):
	j=bytes(j,'utf-8')+b' '*(21-len(j)-len(k))+bytes(k,'utf-8');k=aJ(j)
	if v and ad[i]!=k:
		aE(i);l=7
		for m in j[:21]:
			if m>32:aK(l,m,0)
			l+=6
		aL(i,k)
U=''
def I(i,j,k=1):Q(i,k);return H(j)
def V(i,j):I(i,j,1)
def af(i):return 0 if v else H(aD(i))
def e(i):return(0 if i else 21)+min(K(i),22)
def ap(i):return 62 if i>0 else 60 if i else 61
def aM(i):f(i,F,'','');H(600)
""")
exec(r"""def f(i,j,k,l):
	for m in range(2):
		if not v:return
		b='';c='YOU '
		if y>1:
			c='#%d '%i
			for u in range(1,y+1):b+='%d '%K(u)
		for a in(0,i):
			e=bytearray()
			for q in range(O):
				if r[q]==a:e.append(al[q])
			if a==0 and len(e)==1:e.append(255)
			g=''
			if e:h=s(a);g=('BLACKJACK'if a else'21')if h>21 else('BUST %d'if h==-1 else'SOFT %d'if K(a)>E[a]else'%d')%K(a)
			if a:ae(3,c+g,'BET %d'%j)
			else:ae(0,('DEALER 'if z<100000 else'DLR ')+g,'$%d'%z)
			g=4 if a else 1;e=e[-16:];h=128//max(9,len(e));n=aJ(bytes(e))
			for t in range(2):
				n+=t
				if v and ad[g]!=n:
					aE(g);w=7
					for o in e:
						for p in range(w+1,w+h-2):S[p]=255>>t
						S[w]=S[w+h-2]=63 if t else 254;A=59+o//13 if t else b'A23456789@JQK'[o%13]
						if o>=52:A=38 if o==255 else 42
						aK(w+h//2-4,A,1);w+=h
					aL(g,n)
				g+=1
		ae(6,b[:21-len(k)],k);ae(7,l,'');Q(ap(D)if C[0]and x in(5,0)else 0+min(K(i),22))
		if v:return
		d(6)
def ag(i,j):
	global U
	if not v:d(2)
	k=aI(j)
	if x==0:f(y,j,ao()if C[0]else'',k)
	else:f(w,F,g[j].upper()+'?'if j else'',k)
	if not v:
		k=55+h.index(j)if x==0 else 42+j if j else e(w)
		if not U:Q(k)
		if j==5:G(500)
	else:
		if j==5:G(500)
		k=0
	H(0);print('ask what='+i)
	if not v:
		i=x;l=aI(j);m='';o=p=k;q=1
		if i!=0:
			o=p=e(w)
			if j:m='GIVE UP'if j==4 else g[j].upper();i+=1 if i==2 else 0
			else:p=e(0);m='YOU'*(not(v or T>>4*i&1));q=.4 if K(w)>E[w]else 1
		t=not j and ab(3)
		if t:l=l.replace('MORE','SPLIT')
		u=H(600)or af(U)if U else 0;U=''
		if not u and i==0 and not(v or T>>4*i&1):u=af('BITJACK')or I(21,1000,1)or c(77,'B')or c(77,'DEALS')
		a=0
		while not u:
			a+=1;u=(c(k,m)if m else 0)or I(o,300,1)or(I(79,600,1)if t else I(o,300,q))or I(o,300,1)or(c(p,'DEALER')if m=='YOU'else 0)or I(p,600,1);B=T>>4*i;D=[]
			for r in l.split():
				s,A=r.split(':');J=('A'in s)+2*('B'in s)
				if not(v or B>>J&1)and(t or~B&6):
					if J==3:D.append((75+J,'A+B'))
					D.append((75+J,A))
			for(b,n)in D:u=u or I(o,300,1)or c(b,n)or I(o,300,1)
			if not u and i==0 and not m and a%8==2:u=af('BET %d BANK %d'%(j,z))
		aH(i,u);return u
	i=True
	while 1:
		j=H(120000)
		if j and i:return j
		if j or i:
			i=not i;d(2)
			if v:R.write(v,bytes((0,174+i)))
			print('screen lit=%d'%i)
aq=0
""")
exec(r"""def aX():
	global x,D,z,aj,F,y,w;i=1;j=0
	while x!=5:
		if x==3:
			if ax():au(0,ak if C[0]==1 else ai());k=True
			else:x=4;k=False
		else:k=False
		if k and not ax():
			x=4
			if x==4:
				x=5;D=aj*(2 if aa(0)==22 else-1)
				for o in range(1,y+1):D+=ay(o)
				z+=D
			if D:
				A[2]=z;A[1]+=1;u='%d'%aF(A)
				for p in A:u+=' %d'%p
				try:
					with open('save%d'%(A[1]%2),'w')as m:m.write(u)
				except OSError:A[1]-=1
		az()
		if i!=0:
			if not v:
				u=i;Q(0);G(60);b=j==3
				while u<=min(w,y):
					if b:V(50+u,600)
					if u<w or x>=3:V(e(u),600)
					b=True;u+=1
			else:
				for l in range(i,w):aM(l)
		if k:
			i=0
			if not v:
				V(e(0),600)
				if s(0)==-1:
					for t in range(4):V(t%2*43,100)
			else:aM(y)
		else:
			i=w;u=8
			while not ab(u):
				if x==1:q=ag('insurance',5);u=5 if q==1 else 6 if q==2 else 8
				else:
					q=ag('move',0);u=0 if q==1 else 1
					if q==3:
						b=2
						while 1:
							if b==8 or ab(b):
								print('offer move=%s'%g[b]);c=ag('more',b)
								if c!=1:u=8 if c==3 else b;break
							b=2 if b==8 else b+1
			j=u
			if j!=6:print('act hand=%d move=%s'%(i,g[j]))
			if ab(j):
				if j>=5:
					if j==5:aj=L//2;F+=aj
					av()
				else:
					if j==3:F+=L;y+=1;r[O-1]=y;E[w]=E[y]=a;C[w]=C[y]=1;Y[y]=a==1
					elif j==0:P(w)
					else:
						if j==2:F+=L;Z[w]=4;P(w)
						if j==4:Z[w]=1
						w+=1
					aw()
n=312;J=bytearray(bytes(range(52))*6);W=n;B=N=X=0;z=500;x=5;L=D=a=0;E=bytearray(5);Y=bytearray(5);C=bytearray(5);Z=bytearray(5);al=bytearray(70);r=bytearray(70);at()
def aN():
	global A
	for k in range(2):
		try:
			i,*j=map(int,open('save%d'%k).read().split())
			if i==aF(j)and j[0]==1 and j[2]>=0 and j[1]>A[1]:A=j
		except Exception:pass
aN();del aN;aS.collect();A=A[:];z=A[2]
if A[1]:T=257;aH(0,0)
d();print('boot game=blackjack version=0.2.0 board=v2 oled='+('yes'if v else'no'));print('rules decks=6 cut=75 dealer=17 soft=stand payout=3:2 double=any das=yes hands=4 resplit_aces=no surrender=yes peek=yes bet=before')
""")
exec(r"""def __main__():
	global z,U,x,N,B,W,X,M,aq,b,a,ak,L,F
	try:
		while 1:
			if z<10:
				z=500;print('restake bank=%d'%z);k='NO CHIPS! HAVE 500';f(y,F,k,'')
				if not v:
					U=''
					if v:H(1500)
					else:af(k)
					G(500)
				else:G(2000)
			if x==5:
				x=0;N=B
				if not X or B*100>=n*75:B=N=W=0;X+=1
			az()
			while 1:
				while h[M]>z:M-=1
				k=h[M];print('offer stake=%d bank=%d'%(k,z));l=ag('bet',k)
				if l==2:i=k;break
				if l==1:
					M=(M+1)%5
					if h[M]>z:M=0
			aq+=1;print('bet round=%d stake=%d'%(aq,i));b=0
			if x==0 and 0<i<=z and not i%10:
				at();P(1);a=E[1];P(0);P(1);ak=ai();L=F=i;x=1
				if not Y[0]or i+i//2>z:av()
			aX();print('result round=%d net=%d bank=%d'%(aq,D,z));d(2);f(y,F,ao(),'')
			if not v:
				if y>1:
					for j in range(1,y+1):V(50+j,600);V(ap(ay(j)),600)
				Q(ap(D));U='%s BANK %d'%(ao()if D else'TIE',z);G(500)
			else:G(500)
	except Exception as m:import sys as i;i.print_exception(m);G(aD('OOPS'));aP()
""")
__main__()
